"""What a picture file holds that a viewer does not show."""
