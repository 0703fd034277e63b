import com.rabbitmq.client.*;

/** Acks each job, and counts on the client's own recovery when its connection is cut. */
public class Worker {
  public static void main(String[] args) throws Exception {
    var factory = new ConnectionFactory();
    factory.setUri(System.getenv("AMQP_URL"));
    factory.setNetworkRecoveryInterval(200);
    Channel channel = factory.newConnection("worker").createChannel();
    channel.queueDeclare("jobs", true, false, false, null);
    channel.basicConsume("jobs", false, (tag, job) -> channel.basicAck(job.getEnvelope().getDeliveryTag(), false), tag -> {});
  }
}
