## The tabs

tab-class = Class
tab-submissions = Submissions
tab-accounts = Accounts
tab-roster = Roster
tab-problems = Problems
tab-contests = Contests
tab-site = Site

## The audit log

audit-command-line = (command line)
audit-erased-account = (erased)

## Accounts

user-erase = Erase
user-erase-question = Erase { $who } for good?
user-erased = { $who } is erased.
