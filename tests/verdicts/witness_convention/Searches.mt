Precis Searches;
    Definition Is_Met(p: (T: SSet) -> B): B = There exists x: T such that p(x);
end Searches;
