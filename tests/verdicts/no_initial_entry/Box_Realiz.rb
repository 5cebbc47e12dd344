Realization Box_Realiz for Box_Template;
end Box_Realiz;
