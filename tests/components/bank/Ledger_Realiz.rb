Realization Ledger_Realiz for Bank_Template;
    Facility Ledgers is Stack_Template(Integer, 50) realized by Array_Realiz;

    Definition Is_Ledger(s: Str(Z), balance: Z): B =
        if |s| = 0 then balance = 0
        else 0 < Element_At(0, s) <= balance and
            Is_Ledger(Prt_Btwn(1, |s|, s), balance - Element_At(0, s));
        decreasing |s|;

    Shared Variables
        Var Lent: Integer;
        convention 0 <= Lent <= Capital;
        correspondence Conc.Vault = Capital - Lent;
    end;

    Type Account is represented by Record Owed: Integer; Loans: Stack; end;
        convention 0 <= A.Owed <= Capital and Is_Ledger(A.Loans, A.Owed);
        correspondence Conc.A.Balance = A.Owed and Conc.A.History = Reverse(A.Loans);
    end;

    Procedure Borrow(updates A: Account; evaluates Amount: Integer);
        Lent := Lent + Amount;
        A.Owed := A.Owed + Amount;
        Push(Amount, A.Loans); -- breaks convention:
    end Borrow;

    Procedure Undo(updates A: Account);
        Var Amount: Integer;

        Pop(Amount, A.Loans);
        A.Owed := A.Owed - Amount;
        Lent := Lent - Amount; -- breaks ensures:
    end Undo;
end Ledger_Realiz;
