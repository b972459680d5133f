// The miter, with a reset on its first clock. What comes before that doesn't count.
module after_reset(
{% for name, width in inputs.items() %}
  input [{{ width - 1 }}:0] \{{ name }} ,
{% endfor %}
  output differ
);
  reg first = 1;
  always @(posedge clock) first <= 0;
  wire trigger;
  miter both(
{% for name in inputs %}
    .in_{{ name }}(\{{ name }} {{ "| first" if name == reset }}),
{% endfor %}
    .trigger(trigger)
  );
  assign differ = trigger & ~first;
endmodule
