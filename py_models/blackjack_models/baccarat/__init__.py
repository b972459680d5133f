"""Punto Banco: its signals, its rules, its game model and its table's model."""
