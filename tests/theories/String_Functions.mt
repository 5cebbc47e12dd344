-- The lemmas of string theory, for functions that a user defines on the built-in strings.
Precis String_Functions;
    Inductive Definition Len(s: Str(T: SSet)): N is
        (i.) Len(Empty_String) = 0;
        (ii.) Len(t o <x>) = Len(t) + 1;
    Inductive Definition Cat(a: Str(T: SSet), b: Str(T)): Str(T) is
        (i.) Cat(a, Empty_String) = a;
        (ii.) Cat(a, t o <x>) = Cat(a, t) o <x>;
    Inductive Definition Rev(s: Str(T: SSet)): Str(T) is
        (i.) Rev(Empty_String) = Empty_String;
        (ii.) Rev(t o <x>) = Cat(<x>, Rev(t));
        -- breaks theorem: (ii.) Rev(t o <x>) = Cat(<x>, t);

    Theorem Empty_Not_Single: For all T: SSet, For all x: T, Empty_String /= <x>;
    Theorem Id_Of_Empty: For all T: SSet, For all a: Str(T), Cat(Empty_String, a) = a;
    Theorem Len_Of_Single: For all T: SSet, For all x: T, Len(<x>) = 1;
    Theorem Len_Of_Cat: For all T: SSet, For all a, b: Str(T), Len(Cat(a, b)) = Len(a) + Len(b);
    Theorem Assoc_Cat: For all T: SSet, For all a, b, c: Str(T), Cat(a, Cat(b, c)) = Cat(Cat(a, b), c);
    Theorem Reverse_Of_Reverse: For all T: SSet, For all a: Str(T), Rev(Rev(a)) = a;
    Theorem Reverse_Of_Cat: For all T: SSet, For all a, b: Str(T), Rev(Cat(a, b)) = Cat(Rev(b), Rev(a));
    Theorem Len_Of_Reverse: For all T: SSet, For all a: Str(T), Len(Rev(a)) = Len(a);
end String_Functions;
