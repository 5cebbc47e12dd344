-- Seats past Issued have never been booked, and cancelled ones wait on a stack.
Realization Recycling_Realiz for Booking_Template;
    Facility Stacks is Stack_Template(Integer, Seats) realized by Array_Realiz;

    Shared Variables
        Var Issued: Integer;
        Var Returned: Stack;
        convention 0 <= Issued <= Seats and
            (For all k: Z, Occurs_Ct(k, Returned) <= (if 1 <= k <= Issued then 1 else 0));
        correspondence Conc.Free = Entries(Returned) union {k: Z | Issued < k <= Seats};
    end;

    Procedure Book(replaces Seat: Integer);
        If Depth(Returned) > 0 then
            Pop(Seat, Returned);
        else
            Issued := Issued + 1; -- breaks ensures:
            Seat := Issued;
        end;
    end Book;

    Procedure Cancel(evaluates Seat: Integer);
        Push(Seat, Returned);
    end Cancel;
end Recycling_Realiz;
