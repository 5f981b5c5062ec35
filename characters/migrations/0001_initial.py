import campaigns.ids
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('campaigns', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Armoury',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rows', models.JSONField(default=dict, help_text='By the sheet field that they go in.')),
                ('campaign', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='armoury', to='campaigns.campaign')),
            ],
            options={
                'verbose_name_plural': 'armouries',
            },
        ),
        migrations.CreateModel(
            name='Deed',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('fight', models.CharField(blank=True, db_index=True, max_length=12)),
                ('round', models.PositiveIntegerField(default=0)),
                ('command', models.JSONField()),
                ('faces', models.JSONField(default=dict)),
                ('before', models.JSONField(blank=True, help_text="Dropped once out of undo's reach.", null=True)),
                ('after', models.JSONField(blank=True, null=True)),
                ('card', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='deed', to='campaigns.card')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Foe',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=campaigns.ids.new_uid, editable=False, max_length=12)),
                ('name', models.CharField(max_length=80)),
                ('values', models.JSONField(default=dict)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='foes', to='campaigns.campaign')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Honour',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=campaigns.ids.new_uid, editable=False, max_length=12)),
                ('kind', models.CharField(choices=[('reward', 'Reward'), ('mark', 'Mark of distinction'), ('honour', 'Honour')], default='mark', max_length=12)),
                ('name', models.CharField(max_length=80)),
                ('citation', models.TextField(blank=True)),
                ('modifiers', models.JSONField(blank=True, default=list, help_text='Each a test and a value.')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='honours', to='campaigns.campaign')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Sheet',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('actor', models.JSONField(help_text='A rules.state.Actor.')),
                ('standing', models.JSONField(blank=True, default=dict)),
                ('when_late', models.CharField(choices=[('autopilot', 'Play a sensible turn for me'), ('pass', 'Do nothing')], default='autopilot', max_length=12)),
                ('bonuses', models.JSONField(blank=True, default=list, help_text='From awards.')),
                ('approved', models.BooleanField(default=False)),
                ('successor_allowed', models.BooleanField(default=False)),
                ('fight', models.CharField(blank=True, db_index=True, max_length=12)),
                ('synced', models.BigIntegerField(default=0, help_text='The story time that `actor` is true of.')),
                ('due', models.BigIntegerField(blank=True, help_text='Story time of what comes next.', null=True)),
                ('due_at', models.DateTimeField(blank=True, db_index=True, help_text='In real time.', null=True)),
                ('tied', models.BooleanField(default=False, help_text='Its recovery depends on someone else.')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sheets', to='campaigns.campaign')),
                ('last_deed', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='characters.deed')),
                ('persona', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='sheet', to='campaigns.persona')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Award',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('ledger', models.CharField(blank=True, max_length=20)),
                ('amount', models.IntegerField(default=0)),
                ('note', models.CharField(blank=True, max_length=200)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('post', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.post')),
                ('honour', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='awards', to='characters.honour')),
                ('sheet', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='awards', to='characters.sheet')),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.AddIndex(
            model_name='sheet',
            index=models.Index(fields=['campaign', 'due'], name='characters__campaig_9c8d14_idx'),
        ),
    ]
