"""The tray icon, its menu, and the app's state that they show."""
