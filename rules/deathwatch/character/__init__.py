"""What a sheet lists, how it is made and edited, and what it shows."""
