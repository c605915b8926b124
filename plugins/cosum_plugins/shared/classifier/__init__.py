"""The linear polarity classifier that `opinion`, `maxent` and `cosum train polarity` share."""
