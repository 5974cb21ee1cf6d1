"""Who writes alike, who wrote this, and how they would say it."""
