"""What each zonebench command does once its options are read."""
