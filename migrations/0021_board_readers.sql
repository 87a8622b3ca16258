-- A scoreboard has three kinds of readers now. Each stored round keeps the one that it had.
UPDATE contests SET round = json_set(
    json_remove(round, '$.rules.hides_scoreboard'),
    '$.rules.scoreboard', iif(round ->> '$.rules.hides_scoreboard', 'hidden', 'public')
);
