"""The words for a finding's detail, and for what a safe copy has lost."""

DETAILS = {
    "nothing": "",
    # Location and camera
    "near_town": "near {town}",
    "distance_from_town": "about {km} km from {town}",
    "far_from_towns": "far from any town",
    "serial_number": "serial number",
    "owner_name": "owner’s name",
    "serial_number_and_owner_name": "serial number and owner’s name",
    # Hidden content
    "revealing_thumbnail": "a thumbnail that shows more than the picture",
    "under_transparency": "content under transparent pixels",
    "appended_picture": "another picture after the end of this one",
    "appended_file": "another file after the end of the picture",
    "earlier_version": "remains of an earlier version, such as before a crop",
    "appended_data": "extra data after the picture",
    "same_preview": "a preview of the same picture",
    "gain_map": "gain map",
    "depth_map": "depth map",
    "stereo_view": "3D view",
    "motion_clip": "motion clip",
    "layers": "layers",
    "further_pictures": "further pictures",
    # Text
    "masked_value": "{value}",
    "access_key": "access key",
    "private_key": "private key",
    "password": "password",
    "pin": "PIN or code",
    "machine_readable_zone": "machine-readable zone",
    "social_security_number": "Social Security number",
    # Barcodes
    "holds_wifi_password": "holds a Wi-Fi password",
    "holds_sign_in_secret": "holds a sign-in secret",
    "holds_contact": "holds contact details",
    "holds_boarding_pass": "holds a boarding pass",
    "holds_identity": "holds identity or health details",
    "holds_bank_details": "holds bank details",
    "holds_card_number": "holds a card number",
    # Concepts
    "nudity": "nudity",
    "bank_card": "a bank card",
    "prescription": "a prescription or medical record",
    "chat": "a private chat",
    "ticket": "a ticket or boarding pass",
    # What a copy has lost, besides hidden content
    "location": "location",
    "date_and_time": "date and time",
    "camera_details": "camera details",
    "comments": "comments",
    "thumbnail": "thumbnail",
    "other_metadata": "other metadata",
    # What a database holds, for the faults that name one
    "history": "The history",
    "corrections": "The list of corrections",
    "seen_files": "The list of checked files",
}
