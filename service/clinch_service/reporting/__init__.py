"""From a ledger to its report: worked out in worker processes, and encoded once for all readers."""
