"""Everything that needs torch. Import these modules inside the functions that use them."""
