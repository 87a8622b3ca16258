## Logging in

staff = Staff
log-in = Log in
log-out = Log out
register = Create an account
login = Login
name = Name
password = Password
address = Address
forgot-password = Lost your password? Your teacher or the admin can reset it.
log-in-first = Log in first. A script sends an API token, as “Authorization: Bearer TOKEN”.
wrong-login = The login or the password is wrong. If your password is on a slip, type it just as it is printed.
locked = { $count ->
    [one] Too many wrong passwords. Wait a minute, or ask your teacher to unlock the account.
   *[other] Too many wrong passwords. Wait { $count } minutes, or ask your teacher to unlock the account.
}
disabled = This account is disabled. Ask the admin.
bad-token = This token is unknown or revoked, or its account is disabled.
staff-only = Only staff can do this.
admins-only = Only an admin can do this.
not-yours = This belongs to someone else, so you cannot open it.
registration-closed = Accounts here are made by the admin. Ask for yours.
login-taken = The login “{ $login }” is taken.
bad-login = “{ $login }” cannot be a login. Use up to { $most } letters, digits and . _ - @ +, starting with a letter or digit.
bad-name = “{ $name }” cannot be a name. Use up to { $most } characters, and no control characters.
bad-password = A password has from { $least } to { $most } characters.

## Your own page

your-submissions = Your submissions
no-submissions = No submissions.
result = Result
older = Older
solved = Solved
points-won = You have { $points }
earlier-verdict = Earlier verdict, until
change-password = Change the password
current-password = Current password
new-password = New password (8 characters or more)
wrong-password = The current password is wrong, so nothing was changed.
password-changed = Your password is changed. Your other sessions and your API tokens have ended.
tokens = API tokens
tokens-about = A token lets curl or a script act as you.
get-token = Set TOKEN to one of your API tokens.
new-token = Make a token
token-once = Copy it now. It is not stored.
revoke = Revoke
too-many-tokens = An account may have { $most } tokens. Revoke one first.
session-ended = You are logged out, so your upload or form was not kept. Log in and send it again.
other-account = This browser is now logged in as { $login }, and the page was opened by another account, so nothing was kept. Reload the page and send it again.
login-remember = This is my own computer: stay logged in for 14 days
