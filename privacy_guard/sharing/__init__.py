"""From a report to an outcome: the policy, and asking the person."""
