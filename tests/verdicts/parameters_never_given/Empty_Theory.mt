-- No facility will ever give a `K`, so nothing may assume that there is one.
Precis Empty_Theory(Definition K: 1..0); -- error: E0205
    Theorem Between: K > 0 and K < 1;
end Empty_Theory;
