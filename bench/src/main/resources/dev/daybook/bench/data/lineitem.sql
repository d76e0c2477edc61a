-- T1 TPC-H query 1
SELECT l_returnflag, l_linestatus, sum(l_quantity) AS sum_qty,
  sum(l_extendedprice) AS sum_base_price,
  sum(l_extendedprice * (1 - l_discount)) AS sum_disc_price,
  sum(l_extendedprice * (1 - l_discount) * (1 + l_tax)) AS sum_charge,
  avg(l_quantity) AS avg_qty, avg(l_extendedprice) AS avg_price, avg(l_discount) AS avg_disc,
  count(*) AS count_order
FROM lineitem WHERE l_shipdate <= DATE '1998-12-01' - INTERVAL 90 DAY
GROUP BY l_returnflag, l_linestatus ORDER BY l_returnflag, l_linestatus;

-- T2 TPC-H query 6
SELECT sum(l_extendedprice * l_discount) AS revenue
FROM lineitem
WHERE l_shipdate >= DATE '1994-01-01' AND l_shipdate < DATE '1994-01-01' + INTERVAL 1 YEAR
  AND l_discount BETWEEN 0.06 - 0.01 AND 0.06 + 0.01 AND l_quantity < 24;

-- T3 by month of another date
SELECT year(l_receiptdate) AS y, month(l_receiptdate) AS m, count(*) AS n,
  sum(l_extendedprice) AS total
FROM lineitem GROUP BY 1, 2 ORDER BY 1, 2;

-- T4 a text search
SELECT l_shipmode, count(*) AS n, sum(l_extendedprice) AS total
FROM lineitem WHERE l_comment LIKE '%special%requests%'
GROUP BY l_shipmode ORDER BY l_shipmode;

-- T5 top 100 of 1.5 million orders
SELECT l_orderkey, sum(l_extendedprice) AS total, count(*) AS n
FROM lineitem GROUP BY l_orderkey ORDER BY total DESC, l_orderkey LIMIT 100;
