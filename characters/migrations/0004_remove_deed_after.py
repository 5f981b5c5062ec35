from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_upgrade_to_2")]
    operations = [migrations.RemoveField(model_name="deed", name="after")]
