"""What each LMS writes and accepts, in one module for each."""
