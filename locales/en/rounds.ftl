round-key-missing = this is missing, and is needed
round-needs-problem = choose at least one problem
round-rule-settled = contestants have taken inputs, so this cannot change any more
round-privacy-fixed = whether only its groups know of a round is settled when it is first saved
