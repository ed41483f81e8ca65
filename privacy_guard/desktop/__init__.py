"""The app's place on the user's desktop."""
