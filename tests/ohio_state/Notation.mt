theory Notation
    math subtype WORD is string of character
    math subtype POINT is (x, y: integer)

    definition IS_PALINDROME (s: WORD): boolean is reverse(s) = s
    definition HALF (n: natural): natural satisfies 2 * HALF(n) <= n and n < 2 * HALF(n) + 2
    math definition SUM_TO (n: natural): integer is if n = 0 then 0 else n + SUM_TO(n - 1)
        decreases n

    definition POWER (n: natural): integer satisfies
        if n = 0 then POWER(n) = 1 else POWER(n) = 2 * POWER(n - 1)
    -- breaks definition: if n = 0 then POWER(n) = 1 else POWER(n) = 2 * POWER(n)
    -- rejects E0102: if n = 0 then POWER(n) > 0 else POWER(n) = 2 * POWER(n - 1)

    theorem Powers: POWER(3) = 8
    -- breaks theorem: theorem Powers: POWER(3) = 6
    theorem Strings: <1, 2> * <3> = <1> * <2, 3> and <> = empty_string and |<1, 2>| = 2
    -- breaks theorem: theorem Strings: <1, 2> = <2, 1>
    theorem Parts: substring(<5, 6, 7>, 1, 2) = <6> and <6> is substring of <5, 6>
    theorem Ends: for all s, t: WORD (s is prefix of s * t and t is suffix of s * t)
    -- breaks theorem: theorem Ends: for all s, t: WORD (t is prefix of s * t)
    -- breaks theorem: theorem Ends: for all s, t: WORD (s is suffix of s * t)
    theorem Longer: <5, 6> is not prefix of <5> and <5, 6> is not suffix of <6>
    theorem Shorter: for all prefix, s: WORD where (prefix is prefix of s) (|prefix| <= |s|)
    theorem Sets:
        for all s, t: finite set of integer, x: integer where (x is in s \ t)
            (x is not in t and s is not subset of t and s intersection t is proper subset of s)
    theorem Builder: 3 is in {n: integer where (n > 2) (n)} and 2 is not in {n: integer | n > 2}
    theorem Scope: there exists n: integer (n > 0) and for all n: natural (n >= 0)
    -- breaks theorem: theorem Scope: for all n: integer (n > 0) or false
    theorem Guard: for all n: integer (if n > 1 then n > 0)
    theorem Generic: for all T: type (for all s: string of T (|s * s| = 2 * |s|))
    theorem Points:
        for all p: POINT, f: function from integer * integer to boolean
            where (p = (1, 2) and f(1, 2)) (f(p.x, p.y))
    theorem Mirror: for all s: WORD such that IS_PALINDROME(s * reverse(s))

    theorem Gauss: for all n: natural (2 * SUM_TO(n) = n * (n + 1))
    proof
        induction on n
        case n = 0 then
        end case
        otherwise
            by induction(n - 1)
            -- breaks step: by induction(n)
            have SUM_TO(n) = n + SUM_TO(n - 1)
            proof
            end proof
            chain 2 * SUM_TO(n)
                = 2 * n + (n - 1) * n
                = n * (n + 1)
        end otherwise
    end Gauss
end Notation
