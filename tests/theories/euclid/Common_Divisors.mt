Precis Common_Divisors;
    Definition Goes_Into(d, n: Z): B = There exists k: Z such that n = d * k;
    Definition Is_Greatest(g, a, b: Z): B =
        Goes_Into(g, a) and Goes_Into(g, b)
        and (For all d: Z, Goes_Into(d, a) and Goes_Into(d, b) implies d <= g);
    Definition Euclid(a, b: N): N = if b = 0 then a else Euclid(b, a mod b);
    -- breaks step: Definition Euclid(a, b: N): N = if b = 0 then a else Euclid(a, a mod b);
    -- breaks theorem: Definition Euclid(a, b: N): N = if b = 0 then 1 else Euclid(b, a mod b);

    Theorem Euclid_Is_Right: For all a, b: N, a + b > 0 implies Is_Greatest(Euclid(a, b), a, b);
end Common_Divisors;
