"""The words for each fault. What follows a line break is the remedy."""

_FORMATS = "JPEG, PNG, WebP, HEIC, AVIF, GIF, TIFF and BMP can be checked."
_RUN_SETUP = "Run “privacy-guard setup”."
_REINSTALL = "Install Privacy Guard again."
_NEW_PORT = "and try again, or use another port and connect each browser anew."
_SCREENSHOT = "Take a screenshot of the picture instead."
_CORRECT = "Correct {path}, or choose Reset in the app's window."
_NOTHING_LOST = "Nothing was lost."

_FILES = {
    "file_missing": "The file does not exist.\nIt may have been moved or deleted.",
    "file_forbidden": "You don't have permission to read it.",
    "file_unreadable": "It can't be read: {cause}.",
    "file_empty": "The file is empty.",
    "file_special": "This is not an ordinary file.",
    "file_is_folder": "This is a folder.\nCheck the files in it.",
    "file_too_large": "The file is larger than the limit of {megabytes} MB.\nCheck a smaller copy.",
    "file_changed": "The file has changed since it was checked.\nCheck it again.",
    "folder_forbidden": "This folder can't be opened.\nCheck its permissions.",
    "no_such_user": "{path} starts with the home folder of a user who does not exist.",
    "unsupported_raw": "Camera RAW files can't be checked.\nExport it as a JPEG and check that.",
    "unsupported_video": "Videos can't be checked.\nWatch it yourself before you share it.",
    "unsupported_document": "Documents can't be checked.\nRead it yourself before you share it.",
    "unsupported_archive": "Archives can't be checked.\nUnpack it and check the folder.",
    "not_a_picture": f"This is not a picture that can be read.\n{_FORMATS}",
    "picture_unknown": f"The picture is damaged, or in a format that can't be read.\n{_FORMATS}",
    "picture_damaged": "The picture is incomplete or damaged.\n"
    "If it is still being copied, check it again later.",
    "image_unreadable": "The Pillow image can't be read ({cause}).",
    "too_many_pixels": "The picture is larger than the limit of {megapixels} megapixels.\n"
    "Check a smaller copy.",
    "too_many_frames": "This animation or document has too many frames to check.\n"
    "Look through it yourself before you share it.",
    "too_much_text": "This picture holds too much text to check.\nCheck it in smaller parts.",
    "no_memory_to_open": "There is not enough memory to open this picture.",
}

_COPIES = {
    "no_memory_to_copy": "There is not enough memory to copy this picture.",
    "too_damaged_to_copy": "The picture is damaged, so no safe copy can be made.\n"
    "Save it again from a photo viewer, and copy that.",
    "cover_invalid": "An area to cover has no valid position.",
    "copy_unchecked": f"The copy could not be checked. {{cause}}\n{_SCREENSHOT}",
    "copy_not_clean": f"The copy still held: {{left}}.\n{_SCREENSHOT}",
    "copy_not_saved": "The copy can't be saved in {folder}: {cause}.\nChoose another folder.",
    "is_original": "{path} is the original, which is never written over.\n"
    "Choose another name or folder for the copy.",
}

_CHECKING = {
    "check_timed_out": "The check took over {seconds:g} seconds.\nTry again.",
    "check_crashed": "The check stopped unexpectedly.\nTry again.",
    "check_failed": "The check failed ({cause}).",
    "check_stopped": "The check was stopped.",
    "score_invalid": "The model gave no valid score for this picture.",
    "loading_timed_out": "Loading the model took over {seconds:g} seconds.\nTry again.",
    "loading_crashed": "Loading the model stopped unexpectedly.\nTry again.",
    "loading_failed": "The model could not be loaded ({cause}).",
    "closed": "Privacy Guard has been closed.",
    "unexpected": "Something went wrong ({cause}).",
}

_MODELS = {
    "classifier_missing": "There is no classifier in “{name}”.\n"
    "Use default, paper, or a folder written by “privacy-guard train”.",
    "classifier_damaged": "{file} is damaged or unreadable.\nTrain or install it again.",
    "classifier_newer": "{file} was made by a newer version.\nUpdate Privacy Guard.",
    "classifier_not_saved": "The classifier can't be saved in {folder}: {cause}.",
    "vocabulary_changed": "{name} has changed since its embeddings were made.\n"
    "Run “python run.py rebuild”.",
    "download_failed": "{model} could not be downloaded from huggingface.co ({cause}).\n"
    "Check your internet connection and try again. The download goes on where it stopped.",
    "download_damaged": "The download of {model} was damaged on the way, and has been discarded.\n"
    "Try again, on another network if it keeps happening.",
    "models_not_saved": "The models can't be stored in {folder}: {cause}.\n"
    "They need about 3 GB. Make room or fix the folder's permissions, and try again.",
    "models_not_set_up": "They have not been set up yet.",
    "model_not_set_up": f"{{model}} has not been set up yet.\n{_RUN_SETUP}",
    "model_damaged": f"{{model}} is damaged, or was prepared for another processor.\n{_RUN_SETUP}",
    "model_wrong": "{model} gives wrong results on this processor.\n"
    "Update the onnxruntime package and try again.",
    "text_reader_damaged": f"The text reader is missing or damaged.\n{_REINSTALL}",
    "gpu_unusable": "The graphics card can't be used ({cause}), so checks run on the processor.",
}

_STORE = {
    "settings_damaged": f"Your settings could not be read ({{cause}}).\n{_CORRECT}",
    "settings_unreachable": "Your settings could not be read ({cause}).\n"
    "Check the drive and the permissions of {path}.",
    "settings_newer": "Your settings come from a newer version, so some may not apply and none "
    "can be changed.\nUpdate Privacy Guard.",
    "setting_invalid": f"The setting “{{name}}” is not in use: {{cause}}.\n{_CORRECT}",
    "setting_entry_invalid": "Entry {number} of the setting “{name}” is not in use: {cause}.\n"
    + _CORRECT,
    "setting_unknown": f"There is no setting called “{{name}}”.\n{_CORRECT}",
    "setting_refused": "{cause}.",
    "settings_not_saved": "The settings can't be saved: {cause}.",
    "detail_too_short": "A detail needs at least two letters or digits",
    "detail_too_long": "A detail can be at most {most} characters long",
    "too_many_details": "There is room for {most} details",
    "not_a_full_path": "“{path}” is not a full path",
    "not_a_site": "“{text}” is not the address of a site, such as example.org",
    "watched_twice": "{path} is watched already",
    "outbox_in_destination": "An outbox can't lie in its destination, where nothing would wait",
    "destination_in_outbox": "A destination can't lie in an outbox",
    "database_unreadable": "{what} can't be read from {path}: {cause}.",
    "database_newer": "{what} comes from a newer version, and is not in use.\n"
    "Update Privacy Guard.",
    "database_not_kept": "{what} can't be kept in {path}: {cause}.",
    "database_not_updated": "{what} can't be updated: {cause}.",
    "database_set_aside": "{what} could not be read ({cause}), and starts afresh.\n"
    "The file was kept as {path}.",
    "pairings_damaged": "The list of connected browsers can't be read in full.\n"
    "Connect the missing browsers again.",
    "pairings_unreachable": "The list of connected browsers can't be read: {cause}.\n"
    "Check the drive and the permissions of {path}.",
    "pairings_newer": "The list of connected browsers comes from a newer version.\n"
    "Update Privacy Guard.",
    "pairings_not_saved": "The list of connected browsers can't be saved: {cause}.\n"
    "Check that {folder} can be written to.",
}

_BROWSER = {
    "port_taken": "Another program is using port {port}, so browsers can't reach Privacy Guard.\n"
    f"Close that program {_NEW_PORT}",
    "port_refused": "Privacy Guard can't listen on port {port}: {cause}.\n"
    f"Check your firewall {_NEW_PORT}",
    "upload_too_large": "This photo is too large to check.\nThe limit is {megabytes} MB.",
    "too_many_uploads": "Privacy Guard is busy with other photos.\n"
    "Answer its open warnings, then try again.",
    "upload_failed": "The check failed unexpectedly.",
    "extension_newer": "A browser's extension is newer than this app.\n"
    "Update Privacy Guard to use it.",
    "extension_older": "A browser's extension is older than this app.\n"
    "Reload it on the browser's extensions page, or add it again.",
    "extension_missing": f"The browser extension is missing.\n{_REINSTALL}",
    "extension_folder_in_use": "{folder} already holds something else.\nChoose an empty folder.",
    "extension_not_saved": "Can't write to {folder}: {cause}.\nChoose another folder.",
}

_FOLDERS = {
    "folder_unreachable": "{folder} can't be reached, and is not being watched.",
    "watching_failed": "Watching folders went wrong ({cause}).\nRestart Privacy Guard to catch up.",
    "not_delivered": f"{{name}} can't move on to {{destination}}: {{cause}}.\n{_NOTHING_LOST}",
    "not_moved": f"{{name}} was not moved: {{cause}}.\n{_NOTHING_LOST}",
    "not_put_back": f"{{name}} could not be put back: {{cause}}.\n{_NOTHING_LOST}",
    "changed_or_in_use": "it has changed or is in use",
    "held_for_location": "{name} was not sent, since its location can't be removed.\n"
    "Send it again to send it as it is.",
    "held_for_unknown_location": "{name} was not sent, since it may hold a location that can't "
    "be removed.\nSend it again to send it as it is.",
}

_DESKTOP = {
    "login_not_changed": "Start at login can't be changed: {cause}.",
    "data_folder_unwritable": "{folder} can't be written to: {cause}.",
    "app_hangs": "Privacy Guard does not answer.\n"
    "End process {process} in the system's task manager, and try again.",
    "libraries_missing": "The window needs these system libraries: {libraries}.\n"
    "On Debian or Ubuntu, run: sudo apt-get install {packages}",
    "no_screen": "There is no screen to show the window on.\n"
    "Start it from a desktop, or use “privacy-guard check”.",
    "tool": "{title}\n{remedy}",
}

FAULTS = _FILES | _COPIES | _CHECKING | _MODELS | _STORE | _BROWSER | _FOLDERS | _DESKTOP
