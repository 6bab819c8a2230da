"""What lies between the network and the routes: limits, headers, logs and metrics."""
