`timescale 1ns / 1ns

// Plays recorded inputs to the source, a line a clock, and writes down its outputs.
module bj_replay;
  reg tick = 0;
  reg [{{ inputs | sum(attribute="width") - 1 }}:0] line;
{% for port in ports if port.role %}
  wire [{{ port.width - 1 }}:0] {{ port.role }};
{% endfor %}
  assign clock = tick;
  assign { {{- inputs | join(", ", attribute="role") -}} } = line;

  \{{ top }} player (
{% for port in ports if port.role %}
    .\{{ port.name }} ({{ port.role }}){{ "" if loop.last else "," }}
{% endfor %}
  );

  integer stimulus, answers;
  initial begin
    stimulus = $fopen("{{ stimulus }}", "r");
    answers = $fopen("{{ answers }}", "w");
    // The clock is slow, so that any delays in the source are over before its edge.
    #1 while ($fscanf(stimulus, "%b", line) == 1) begin
      #5000 tick = 0;
      #5000 $fdisplay(answers,
        "{% for port in outputs %} {{ "#%0d" if port.signed else "%b" }}{% endfor %}"
{% for port in outputs %}
        , {{ "$signed(%s)" % port.role if port.signed else port.role }}
{% endfor %}
      );
      tick = 1;
      #100;
    end
    $fclose(answers);
    $finish;
  end
endmodule
