Precis Limits;
    Definition Ceiling: Z = 20;
end Limits;
