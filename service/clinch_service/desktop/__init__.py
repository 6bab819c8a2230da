"""What `clinchboard start` adds to the service: the director's own computer."""
