-- The first releases stored a login that was typed in full-width characters as it was. It becomes the plain one that
-- typing it gives now. Where that is taken, the account's number is added to it.
CREATE TEMP TABLE plain_logins AS
WITH RECURSIVE folded (id, done, rest) AS (
    SELECT id, '', login FROM users WHERE login GLOB '*[！-～]*'
    UNION ALL
    SELECT id, done || char(unicode(rest) - iif(rest GLOB '[！-～]*', unicode('！') - unicode('!'), 0)), substr(rest, 2)
    FROM folded WHERE rest != ''
)
SELECT id, done AS login FROM folded WHERE rest = '';

UPDATE OR IGNORE users SET login = plain_logins.login FROM plain_logins WHERE users.id = plain_logins.id;
UPDATE OR IGNORE users SET login = plain_logins.login || '-' || users.id FROM plain_logins
WHERE users.id = plain_logins.id AND users.login != plain_logins.login;
DROP TABLE plain_logins;
