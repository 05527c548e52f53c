/* Work for suite `programs`: rows of text that are inserted, indexed and grouped. */
CREATE TABLE orders (id INTEGER PRIMARY KEY, customer TEXT, note TEXT);
WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 50000)
INSERT INTO orders SELECT n, 'customer-' || (n * 7919 % 5003), printf('%.*c', n % 200, 'x')
FROM numbers;
CREATE INDEX by_customer ON orders (customer);
SELECT count(*), sum(length(notes))
FROM (SELECT group_concat(upper(note)) AS notes FROM orders GROUP BY customer);
