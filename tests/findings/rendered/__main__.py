import argparse

from tests.findings.rendered import render

parser = argparse.ArgumentParser(description="Render pages with invented personal details.")
parser.add_argument("folder")
parser.add_argument("--set-aside", action="store_true", help="the layouts kept for the last test")
parser.add_argument("--seeds", type=int, nargs="+", default=[0], help="one set of pages for each")
arguments = parser.parse_args()
render(arguments.folder, arguments.set_aside, arguments.seeds)
