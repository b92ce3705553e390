//! Draws a crowd.
