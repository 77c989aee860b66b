"""Assessing a recording, and writing the page that is handed to the learner."""
