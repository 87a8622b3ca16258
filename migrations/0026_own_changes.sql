-- What a setter has changed on the site outlasts an update from the package, until the package agrees.
ALTER TABLE test_groups ADD COLUMN has_own_points INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tests ADD COLUMN has_own_retirement INTEGER NOT NULL DEFAULT 0;

-- The log knows the changes since each problem's latest import.
CREATE TEMP TABLE own_changes AS
WITH imports AS (
    SELECT message ->> '$.args.slug' AS slug, max(id) AS id FROM audit WHERE message ->> '$.id' = 'imported' GROUP BY 1
),
changes AS MATERIALIZED (
    SELECT id, message ->> '$.id' AS kind, message ->> '$.args.test' AS path FROM audit
    WHERE message ->> '$.id' IN ('test-points-set', 'group-points-set', 'published', 'test-retired', 'test-restored')
)
SELECT t.id AS test_id, t.group_id, changes.kind
FROM tests t JOIN problems p ON p.id = t.problem_id JOIN changes ON changes.path = p.slug || '/' || t.name
LEFT JOIN imports ON imports.slug = p.slug WHERE changes.id > coalesce(imports.id, 0);

UPDATE test_groups SET has_own_points = 1
WHERE id IN (SELECT group_id FROM own_changes WHERE kind IN ('test-points-set', 'group-points-set', 'published'));
UPDATE tests SET has_own_retirement = 1
WHERE id IN (SELECT test_id FROM own_changes WHERE kind IN ('test-retired', 'test-restored'));
DROP TABLE own_changes;
