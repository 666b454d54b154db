"""Move a Jekyll, Hugo or Pelican blog in. `move` has the steps, in order."""
