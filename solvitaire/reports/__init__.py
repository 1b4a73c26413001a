"""What many results add up to: a summary by variant, as JSON, CSV or a page with plots."""
