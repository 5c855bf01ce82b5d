"""The course's kit: pictures, widgets, exercises and the launcher. The library needs none of it."""
