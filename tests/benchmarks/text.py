"""A complete check of the shop pages, against stock RapidOCR reading them."""

from rapidocr import RapidOCR

from tests.benchmarks.timing import moments_of_lines, pace, seconds
from tests.conftest import DATA


def main(top):
    if not DATA.is_dir():
        print("Skipped: ../shared/data is not there.")
        return
    pages, reader = (
        sorted((DATA / "screens").iterdir()),
        RapidOCR(params={"Global.log_level": "error"}),
    )
    reader(pages[-1])
    stock = sum(seconds(reader, page) for page in pages) / len(pages)
    ours = pace(moments_of_lines("privacy_guard", "check", "--json", pages[-1], *pages))
    print(f"A page: {ours * 1e3:.0f} ms, stock {stock * 1e3:.0f} ms ({ours / stock:.2f})")
