"""`privacy-guard study`."""

import typer

study = typer.Typer(help="Run a paper's experiments.")
