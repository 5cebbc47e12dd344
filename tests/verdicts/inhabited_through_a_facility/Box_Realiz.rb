Realization Box_Realiz for Box_Template;
    Type Box is represented by Record E: Entry; end; correspondence Conc.b = b.E; end;
end Box_Realiz;
