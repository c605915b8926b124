"""What reviewers say more of one product than of the others."""
