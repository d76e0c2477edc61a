-- V1 a month's rows, three columns
SELECT OrderDate, CustomerID, Amount FROM Orders WHERE year(OrderDate) = 2019 AND month(OrderDate) = 7;

-- V2 one customer's rows
SELECT OrderDate, ProductID, Amount FROM Orders WHERE CustomerID = 'C123456' ORDER BY 1, 2, 3;

-- V3 sales by year
SELECT year(OrderDate) AS y, count(*) AS n, sum(Amount) AS total FROM Orders GROUP BY 1 ORDER BY 1;

-- V4 a half-year by day
SELECT OrderDate, sum(Amount) AS total, sum(Quantity) AS units FROM Orders
WHERE OrderDate BETWEEN '2021-02-10' AND '2021-08-09' GROUP BY 1 ORDER BY 1;

-- V5 a broken range by employee
SELECT EmployeeName, sum(Amount) AS total, count(*) AS n FROM Orders
WHERE OrderDate BETWEEN '2018-03-17' AND '2020-09-05' GROUP BY 1 ORDER BY 1;

-- V6 a year by quarter and shipper
SELECT quarter(OrderDate) AS q, ShipVia, sum(Amount) AS total FROM Orders
WHERE year(OrderDate) = 2020 GROUP BY 1, 2 ORDER BY 1, 2;

-- V7 a year's top products
SELECT ProductID, sum(Quantity) AS units FROM Orders WHERE year(OrderDate) = 2023
GROUP BY 1 ORDER BY units DESC, 1 LIMIT 20;

-- V8 large orders by month
SELECT year(OrderDate) AS y, month(OrderDate) AS m, count(*) AS n FROM Orders
WHERE Amount > 20000 GROUP BY 1, 2 ORDER BY 1, 2;

-- V9 three filters, by quarter
SELECT year(OrderDate) AS y, quarter(OrderDate) AS q, sum(Amount) AS total FROM Orders
WHERE Unit IN ('box', 'kg') AND Price < 100 AND EmployeeID <= 250 GROUP BY 1, 2 ORDER BY 1, 2;

-- V10 one product by month
SELECT year(OrderDate) AS y, month(OrderDate) AS m, sum(Quantity) AS units FROM Orders
WHERE ProductID = 'P10042' GROUP BY 1, 2 ORDER BY 1, 2;

-- V11 extremes and an average by unit
SELECT Unit, min(Amount) AS least, max(Amount) AS most, avg(Quantity) AS mean FROM Orders GROUP BY 1 ORDER BY 1;

-- V12 two keys and an expression
SELECT Unit, ShipVia, sum(Price * (Quantity + 1)) AS total FROM Orders
WHERE OrderDate >= '2017-06-15' GROUP BY 1, 2 ORDER BY 1, 2;

-- V13 a share by month
SELECT year(OrderDate) AS y, month(OrderDate) AS m,
  sum(CASE WHEN ShipVia = 'Sea' THEN Amount ELSE 0 END) AS sea, sum(Amount) AS total
FROM Orders GROUP BY 1, 2 ORDER BY 1, 2;

-- V14 Decembers by employee
SELECT EmployeeID, sum(Amount) AS total FROM Orders WHERE month(OrderDate) = 12 GROUP BY 1 ORDER BY 1;

-- V15 a year's most frequent customers
SELECT CustomerID, count(*) AS n, max(Amount) AS most FROM Orders WHERE year(OrderDate) = 2021
GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10;

-- V16 top customers of one shipper
SELECT CustomerID, sum(Amount) AS total FROM Orders WHERE ShipVia = 'Rail'
GROUP BY 1 ORDER BY total DESC, 1 LIMIT 25;

-- V17 distinct products by quarter
SELECT year(OrderDate) AS y, quarter(OrderDate) AS q, count(DISTINCT ProductID) AS products
FROM Orders GROUP BY 1, 2 ORDER BY 1, 2;

-- V18 distinct customers by shipper
SELECT ShipVia, count(DISTINCT CustomerID) AS customers FROM Orders
WHERE OrderDate >= '2023-01-01' GROUP BY 1 ORDER BY 1;

-- V19 the largest orders of two years
SELECT OrderDate, CustomerID, Amount FROM Orders WHERE OrderDate >= '2022-01-01'
ORDER BY Amount DESC, OrderDate, CustomerID LIMIT 10;

-- V20 a quarter's best pairs of employee and product
SELECT EmployeeID, ProductID, sum(Amount) AS total FROM Orders
WHERE OrderDate BETWEEN '2023-04-01' AND '2023-06-30' GROUP BY 1, 2 ORDER BY total DESC, 1, 2 LIMIT 10;
