// The seat's exact ports, round a player that may have fewer, or other widths.
module bj_seat (
  input clock,
{% for role, width in inputs.items() %}
  input [{{ width - 1 }}:0] {{ role }},
{% endfor %}
  output pHit,
  output pStand,
  output [{{ chip_bits - 1 }}:0] bet
);
{% for port in ports if port.role %}
  wire [{{ port.width - 1 }}:0] its_{{ port.role }};
  {% if port.role == "bet" %}
  assign bet = {{ "its_bet[%d] ? 0 : " % (port.width - 1) if port.signed }}its_bet >> {{ chip_bits }} != 0 ? ~0 : its_bet;
  {% elif port.role in ("pHit", "pStand") %}
  assign {{ port.role }} = its_{{ port.role }};
  {% elif port.is_input and port.most < 2 ** inputs[port.role] - 1 %}
  assign its_{{ port.role }} = {{ port.role }} > {{ port.most }} ? {{ port.most }} : {{ port.role }};
  {% else %}
  assign its_{{ port.role }} = {{ port.role }};
  {% endif %}
{% endfor %}
{% if "bet" not in ports | map(attribute="role") %}
  assign bet = 1;
{% endif %}

  \{{ top }} own (
{% for port in ports if port.role %}
    .\{{ port.name }} (its_{{ port.role }}){{ "" if loop.last else "," }}
{% endfor %}
  );
endmodule
