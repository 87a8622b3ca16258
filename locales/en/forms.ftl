## Every form

error-at = { $place }: { $cause }
form-cancel = Cancel
form-kept-until = This page is kept at this address until
form-result-expired = This page is no longer kept. The result of a form stays for an hour, unless the server restarts or needs the room.
form-question-expired = That question is no longer open, so nothing was done. Send the form again.
form-not-encoded = Send the fields as a form, with the type application/x-www-form-urlencoded.

## Pages that update themselves

live-away = The server is not answering, so this page may be out of date. It keeps trying.
live-refused = This page can no longer update itself. Reload it; you may have to log in again.

## Your own account

account-registered = Your account is made, and you are logged in.
back-to-account = Back to your account
token-new = Your new token
token-revoke-question = Revoke the token made at { $made }?
token-revoke-detail = Scripts that use it stop working at once.
token-revoked = The token is revoked.

## Work that takes a while

job-working = Working…
job-about = This page updates itself, and leads on when the work is done. The work goes on if you leave.
job-see-progress = Still running: see how far it is
job-see-result = Ended: see the result
job-expired = { form-result-expired } If this was a rejudge or an import, see what it has done before you repeat it.
form-result-erased = An account has been erased since, so this page is no longer kept. Send its form again.
form-clash = Someone has changed this to “{ $value }” since you opened the page, so nothing was saved. Save again to replace it with yours.
form-emptied = Someone has emptied this since you opened the page, so nothing was saved. Save again to replace that with yours.
form-outdated = Someone has changed this since you opened the page, so nothing was done. It is now shown as it stands; try again if you still want to.
