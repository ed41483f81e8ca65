def main() -> None:
    # Imported late, because the worker process runs the top of the launching script again.
    from privacy_guard import cli

    cli.main()


if __name__ == "__main__":
    main()
