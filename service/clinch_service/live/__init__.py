"""From a committed write to the screens: worker processes, reports, the hub and its sockets."""
