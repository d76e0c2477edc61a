-- Q1 a date range, every column
SELECT * FROM Orders WHERE OrderDate >= '2022-01-01' AND OrderDate <= '2022-03-15';

-- Q2 sales by month
SELECT sum(Amount) AS Amount, year(OrderDate) AS years, month(OrderDate) AS months
FROM Orders WHERE OrderDate >= '2022-01-01'
GROUP BY year(OrderDate), month(OrderDate) ORDER BY years, months;

-- Q3 a quarter's sales by employee
SELECT EmployeeID, sum(Amount) AS Amount
FROM Orders WHERE OrderDate >= '2022-01-01' AND OrderDate <= '2022-03-31'
GROUP BY EmployeeID ORDER BY EmployeeID;

-- Q4 sales by quarter
SELECT quarter(OrderDate) AS quart, sum(Amount) AS Amount
FROM Orders WHERE OrderDate >= '2022-01-01'
GROUP BY quarter(OrderDate) ORDER BY quart;

-- Q5 two filters, by month
SELECT year(OrderDate) AS y, month(OrderDate) AS m, count(*) AS n, sum(Amount) AS total
FROM Orders WHERE ShipVia = 'Air' AND Quantity > 50
GROUP BY 1, 2 ORDER BY 1, 2;

-- Q6 three keys and a product
SELECT year(OrderDate) AS y, quarter(OrderDate) AS q, ShipVia,
  sum(Price * Quantity) AS total, max(Quantity) AS largest, count(*) AS n
FROM Orders GROUP BY 1, 2, 3 ORDER BY 1, 2, 3;

-- Q7 top ten of 200,000 customers
SELECT CustomerID, sum(Amount) AS total
FROM Orders WHERE OrderDate >= '2019-02-11'
GROUP BY CustomerID ORDER BY total DESC, CustomerID LIMIT 10;

-- Q8 distinct customers by month
SELECT year(OrderDate) AS y, month(OrderDate) AS m, count(DISTINCT CustomerID) AS customers
FROM Orders WHERE OrderDate >= '2022-01-01'
GROUP BY 1, 2 ORDER BY 1, 2;
