## The tabs

tab-submissions = Submissions
tab-accounts = Accounts
tab-problems = Problems
tab-site = Site

## The audit log

audit-command-line = (command line)
audit-erased-account = (erased)
audit-title = Audit log
audit-when = When
audit-who = Who
audit-what = What
audit-added = added the account as { $role }
audit-password-reset = reset the password
audit-passwords-reset = reset the passwords of { $count } who had never logged in
audit-unlocked = lifted the lock
audit-role-set = set the role to { $role }
audit-disabled = disabled the account
audit-enabled = enabled the account
audit-revoked = ended all sessions and tokens
audit-erased = erased the account and its data
audit-token-made = made an API token
audit-roster-imported = imported a roster: { $summary }
audit-switches-set = set registration { $registration }, and practice without an account { $practice }

## Accounts

user-erase = Erase
user-erase-question = Erase { $who } for good?
user-erased = { $who } is erased.
role = Role
role-contestant = contestant
role-setter = setter
role-admin = admin
no-such-account = there is no account "{ $login }"
users-search-label = Login or name
users-search = Search
users-account = Account
users-last-login = Last login
users-never = never
users-none = No account matches.
users-next = Next
users-is-disabled = disabled
users-is-locked = locked
user-manage = Password and more
user-add-title = Add one account
user-add = Add
user-added = The account was added.
user-unlock = Unlock
user-unlocked = { $who } is unlocked, and can log in again.
user-set-role = Set
user-role-set = The role of { $who } is now { $role }.
user-disable = Disable
user-disabled = { $who } is disabled and logged out. Their data is kept.
user-enable = Enable
user-enabled = { $who } is enabled, and can log in again.
user-revoke = End sessions and tokens
user-revoke-question = End the sessions and tokens of { $who }?
user-revoke-detail = They are logged out everywhere, and their scripts stop working. Their password stays as it is.
user-revoked = The sessions and tokens of { $who } have ended.
user-erase-detail = The account, its submissions and its contest results are deleted. This cannot be undone. To shut someone out and keep their data, disable the account.
user-left-in-log = A copy stays in the database’s write-ahead log until the server next stops.
user-left-in-file = Traces may stay in the database file’s unused space ({ $cause }), but in no new backup.
user-is-yourself = That could shut you out, so another admin or the command line has to do it to your own account.

## Passwords and login slips

user-reset = Reset the password
user-reset-question = Reset the password of { $who }?
user-reset-detail = Their password, sessions and tokens stop working, and you get a new slip to give them.
passwords-reset = Passwords reset: { $count }.
new-slips-title = Lost the slips?
new-slips-about = This gives a new password to every contestant who has never logged in. Their old slips stop working.
new-slips = Make new slips
new-slips-question = Replace the slips of { $count } contestants who have never logged in?
new-slips-detail = The old slips of these accounts stop working: { $logins }
roster-imported = The roster was imported: { $summary }.
slips-title = Login slips
slips-print = Print
slips-none = Nobody got a new password, so there are no slips.
slips-print-now = Print this page now. The passwords are not stored, and after an hour or a restart of the server they cannot be shown again.
slips-local-address = The address on these slips works on this computer only. Tell the class this computer’s network address, and serve with

## The site's switches

switch-practice = People may practise without an account
switch-practice-about = Their uploads take up { $used } of the { $budget } that --anonymous-budget allows.
switch-registration = People may make their own accounts
switch-open = open
switch-closed = closed
switches-save = Save
switches-saved = The settings are saved.
test-clock = OUTJUDGE_TEST_CLOCK is set, so this site may run on false time. Start it without that for real use.
grid-left-out = Problems that were tried less, and are not shown: { $count }.
tab-today = Today
tab-library = Library
group-members = Members
today-nothing = No homework or contest is running.
today-begun = { $begun } of { $total } have begun
today-questions = Questions to answer: { $count }
today-devices = Devices that were refused: { $count }
today-coming = Coming up
today-ended = Lately ended
users-teachers-about = To make someone a teacher, open a group under People and add them as its teacher. Any account can be one.
