"""The tray icon, the window and the dialogs. Qt is used nowhere else."""
