Precis Limits;
    Definition Ceiling: Z = 10;
end Limits;
