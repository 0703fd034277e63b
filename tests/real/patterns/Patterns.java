import com.rabbitmq.client.*;
import java.util.*;
import java.util.concurrent.*;

/** The seven patterns of RabbitMQ's tutorials on the Java client. Each prints what arrived. */
public class Patterns {
  static List<Delivery> take(Channel channel, String queue, int count) throws Exception {
    var arrived = new LinkedBlockingQueue<Delivery>();
    String tag = channel.basicConsume(queue, false, (consumer, delivery) -> arrived.add(delivery), consumer -> {});
    var taken = new ArrayList<Delivery>();
    while (taken.size() < count) {
      Delivery delivery = arrived.poll(30, TimeUnit.SECONDS);
      channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
      taken.add(delivery);
    }
    channel.basicCancel(tag);
    return taken;
  }

  static void report(String pattern, Channel channel, String queue, int count) throws Exception {
    for (Delivery delivery : take(channel, queue, count)) pattern += " " + new String(delivery.getBody());
    System.out.println(pattern + " left " + channel.messageCount(queue));
  }

  public static void main(String[] args) throws Exception {
    var factory = new ConnectionFactory();
    factory.setUri(System.getenv("AMQP_URL"));
    try (var sender = factory.newConnection(); var receiver = factory.newConnection()) {
      Channel out = sender.createChannel(), in = receiver.createChannel();
      out.confirmSelect();

      out.queueDeclare("hello", false, false, false, null);
      out.basicPublish("", "hello", null, "hi".getBytes());
      report("hello", in, "hello", 1);

      out.queueDeclare("tasks", true, false, false, Map.of("x-queue-type", "quorum"));
      in.basicQos(1);
      for (String task : List.of("a", "b", "c"))
        out.basicPublish("", "tasks", MessageProperties.PERSISTENT_TEXT_PLAIN, task.getBytes());
      report("work", in, "tasks", 3);

      String[][] routes = {{"fanout", "", "3"}, {"direct", "disk.full", "1"}, {"topic", "disk.*", "2"}};
      for (String[] route : routes) {
        in.exchangeDeclare(route[0], route[0]);
        String own = in.queueDeclare("", false, true, false, null).getQueue();
        in.queueBind(own, route[0], route[1]);
        for (String key : List.of("disk.full", "cpu.hot", "disk.slow"))
          out.basicPublish(route[0], key, null, key.getBytes());
        out.waitForConfirmsOrDie(30_000);
        report(route[0], in, own, Integer.parseInt(route[2]));
      }

      in.queueDeclare("doubler", false, false, false, null);
      String replies = out.queueDeclare().getQueue();
      var question = new AMQP.BasicProperties.Builder().replyTo(replies).correlationId("c1").build();
      out.basicPublish("", "doubler", question, "21".getBytes());
      Delivery asked = take(in, "doubler", 1).get(0);
      var answer = new AMQP.BasicProperties.Builder().correlationId(asked.getProperties().getCorrelationId()).build();
      int doubled = 2 * Integer.parseInt(new String(asked.getBody()));
      in.basicPublish("", asked.getProperties().getReplyTo(), answer, String.valueOf(doubled).getBytes());
      Delivery answered = take(out, replies, 1).get(0);
      System.out.println("rpc " + answered.getProperties().getCorrelationId() + " " + new String(answered.getBody()));

      out.queueDeclare("full", false, false, false, Map.of("x-max-length", 0, "x-overflow", "reject-publish"));
      out.basicPublish("", "full", null, "one too many".getBytes());
      if (!out.waitForConfirms(30_000)) System.out.println("confirms nack");
    }
  }
}
