-- Parts share an input, so a hint says which it is for: the test that its part waits for.
ALTER TABLE taught_hints ADD COLUMN part TEXT;
