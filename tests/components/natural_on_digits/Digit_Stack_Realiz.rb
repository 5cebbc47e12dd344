-- The last digit is on top, and there is no leading zero.
Realization Digit_Stack_Realiz for Natural_Template;
    Facility Stacks is Stack_Template(Integer, 1000001) realized by Array_Realiz;

    Definition Value(s: Str(Z)): Z =
        if |s| = 0 then 0 else Element_At(0, s) + 10 * Value(Prt_Btwn(1, |s|, s));
        decreasing |s|;
    Definition Is_Numeral(s: Str(Z)): B =
        |s| = 0 or (0 <= Element_At(0, s) < 10 and |s| <= Value(s) and Is_Numeral(Prt_Btwn(1, |s|, s)));
        decreasing |s|;

    Type Natural is represented by Record Digits: Stack; end;
        convention Is_Numeral(X.Digits);
        correspondence Conc.X = Value(X.Digits);
    end;

    Procedure Append_Digit(updates X: Natural; evaluates D: Integer);
        If D > 0 or Depth(X.Digits) > 0 then -- breaks convention: If D >= 0 then
            Push(D, X.Digits);
        end;
    end Append_Digit;

    Procedure Remove_Digit(updates X: Natural; replaces D: Integer);
        D := 0; -- breaks ensures:
        If Depth(X.Digits) > 0 then
            Pop(D, X.Digits);
        end;
    end Remove_Digit;

    Procedure Is_Nought(restores X: Natural): Boolean;
        Is_Nought := Depth(X.Digits) = 0;
    end Is_Nought;
end Digit_Stack_Realiz;
