"""Pictures that hold photos, drawn to learn what such pictures look like and to test on."""
